#!/usr/bin/env python3
"""Compiles and links a program that uses every name of the GraphBLAS C API 2.1, in C and in C++.

usage: test_names.py BUILD_FOLDER [unittest arguments]"""

import itertools
import re
import unittest

from support.programs import BUILD, SOURCE, ProgramTest

INTEGERS = "INT8,INT16,INT32,INT64,UINT8,UINT16,UINT32,UINT64"
NUMBERS = INTEGERS + ",FP32,FP64"
TYPES = "BOOL," + NUMBERS
VALUES = TYPES + ",UDT"
KINDS = "Type,UnaryOp,IndexUnaryOp,BinaryOp,Monoid,Semiring,Descriptor,Scalar,Vector,Matrix"

# Braces hold alternatives, as in a shell. Each name follows "GrB_".
FUNCTIONS = f"""init finalize getVersion mxm mxv vxm transpose Descriptor_set Matrix_diag Col_extract {{Row,Col}}_assign
    {{{KINDS}}}_{{free,wait,error}} {{{KINDS},Global}}_{{get,set}}_{{Scalar,String,INT32,VOID}} {{{KINDS},Global}}_get_SIZE
    {{Type,UnaryOp,IndexUnaryOp,BinaryOp,Semiring,Descriptor,Scalar,Vector,Matrix}}_new Monoid_new_{{{VALUES}}}
    {{Scalar,Vector,Matrix}}_{{dup,clear,nvals}} {{Scalar,Vector,Matrix}}_{{setElement,extractElement}}_{{{VALUES}}}
    Vector_size Matrix_{{nrows,ncols,exportHint,exportSize,serializeSize,serialize,deserialize}} Matrix_{{import,export}}_{{{VALUES}}}
    {{Vector,Matrix}}_{{resize,removeElement,setElement_Scalar,extractElement_Scalar,extract,assign,apply}}
    {{Vector,Matrix}}_{{build,extractTuples,reduce}}_{{{VALUES}}} {{Vector,Matrix}}_reduce_{{Monoid,BinaryOp}}_Scalar
    {{Vector,Matrix}}_{{assign,apply_BinaryOp1st,apply_BinaryOp2nd,apply_IndexOp,select}}_{{{VALUES},Scalar}}
    {{Vector_eWiseAdd,Vector_eWiseMult,Matrix_eWiseAdd,Matrix_eWiseMult,Matrix_kronecker}}_{{Semiring,Monoid,BinaryOp}}
    Matrix_reduce_{{Monoid,BinaryOp}}"""
OBJECTS = {
    "Type": f"{{{TYPES}}}",
    "UnaryOp": f"{{IDENTITY,ABS,AINV}}_{{{TYPES}}} MINV_{{FP32,FP64}} LNOT BNOT_{{{INTEGERS}}}",
    "BinaryOp": f"""LOR LAND LXOR LXNOR {{BOR,BAND,BXOR,BXNOR}}_{{{INTEGERS}}}
        {{EQ,NE,GT,LT,GE,LE,ONEB,FIRST,SECOND,MIN,MAX,PLUS,MINUS,TIMES,DIV}}_{{{TYPES}}}""",
    "IndexUnaryOp": f"{{ROW,COL,DIAG}}INDEX_INT{{32,64}} TRIL TRIU DIAG OFFDIAG {{COL,ROW}}{{LE,GT}} VALUE{{EQ,NE,LT,LE,GT,GE}}_{{{TYPES}}}",
    "Monoid": f"{{PLUS,TIMES,MIN,MAX}}_MONOID_{{{NUMBERS}}} {{LOR,LAND,LXOR,LXNOR}}_MONOID_BOOL",
    "Semiring": f"""{{PLUS_TIMES,PLUS_MIN,MIN_MAX,MAX_MIN}}_SEMIRING_{{{NUMBERS}}} {{MIN,MAX}}_{{PLUS,TIMES,FIRST,SECOND}}_SEMIRING_{{{NUMBERS}}}
        {{LOR_LAND,LAND_LOR,LXOR_LAND,LXNOR_LOR}}_SEMIRING_BOOL""",
    "Descriptor": "DESC_{T0,T1,T0T1} DESC_{C,S,SC,R,RC,RS,RSC}{,T0,T1,T0T1}",
}
# Each list counts up, or down, from its first value.
CONSTANTS = [
    ("GrB_Info", 0, 1, "SUCCESS NO_VALUE"),
    ("GrB_Info", -1, -1, """UNINITIALIZED_OBJECT NULL_POINTER INVALID_VALUE INVALID_INDEX DOMAIN_MISMATCH DIMENSION_MISMATCH
        OUTPUT_NOT_EMPTY NOT_IMPLEMENTED ALREADY_SET"""),
    ("GrB_Info", -101, -1, "PANIC OUT_OF_MEMORY INSUFFICIENT_SPACE INVALID_OBJECT INDEX_OUT_OF_BOUNDS EMPTY_OBJECT"),
    ("GrB_Mode", 0, 1, "NONBLOCKING BLOCKING"),
    ("GrB_WaitMode", 0, 1, "COMPLETE MATERIALIZE"),
    ("GrB_Format", 0, 1, "{CSR,CSC,COO}_FORMAT"),
    ("GrB_Orientation", 0, 1, "ROWMAJOR COLMAJOR BOTH UNKNOWN"),
    ("GrB_Type_Code", 0, 1, "{UDT,BOOL,INT8,UINT8,INT16,UINT16,INT32,UINT32,INT64,UINT64,FP32,FP64}_CODE"),
    ("GrB_Desc_Field", 0, 1, "OUTP MASK INP0 INP1"),
    ("GrB_Desc_Value", 0, 1, "DEFAULT REPLACE COMP TRAN STRUCTURE"),
    ("GrB_Desc_Value", 6, 1, "COMP_STRUCTURE"),
    ("GrB_Field", 0, 1, "{OUTP,MASK,INP0,INP1}_FIELD"),
    ("GrB_Field", 10, 1, "NAME {LIBRARY,API}_VER_{MAJOR,MINOR,PATCH} BLOCKING_MODE"),
    ("GrB_Field", 100, 1, "STORAGE_ORIENTATION_HINT"),
    ("GrB_Field", 102, 1, "{EL,INP0,INP1,OUTP}_TYPE_CODE {EL,INP0,INP1,OUTP}_TYPE_STRING SIZE"),
]
POLYMORPHIC = """free wait error get set Monoid_new {Scalar,Vector,Matrix}_{setElement,extractElement} {Vector,Matrix}_{build,extractTuples}
    Matrix_{import,export} eWiseAdd eWiseMult extract assign apply select reduce kronecker"""


def names(patterns):
    return ["GrB_" + "".join(parts) for pattern in patterns.split()
            for parts in itertools.product(*(piece.split(",") for piece in re.split("[{}]", pattern)))]


def program():
    lines = ["#include <GraphBLAS.h>", "#define CHECK(condition) if (!(condition)) return puts(#condition);", "int main(void) {",
             "void (*volatile function)(void); char text[128];"]
    lines += [f"function = (void (*)(void)){name}; CHECK(function)" for name in names(FUNCTIONS)]
    for kind, patterns in OBJECTS.items():
        lines += [f'CHECK(GrB_{kind}_get_String({name}, text, GrB_NAME) == 0 && !strcmp(text, "{name}"))' for name in names(patterns)]
    for enum, first, step, patterns in CONSTANTS:
        lines += [f"{{ {enum} value = {name}; CHECK((int)value == {first + k * step}) }}" for k, name in enumerate(names(patterns))]
    lines += ["{ GrB_Global global = GrB_GLOBAL; const GrB_Index *all = GrB_ALL; GrB_Matrix none = GrB_INVALID_HANDLE;",
              "CHECK(global && all && none == GrB_NULL && GrB_INDEX_MAX == 0x0fffffffffffffff && GRB_VERSION == 2 && GRB_SUBVERSION == 1) }"]
    lines += [f"#if !defined __cplusplus && !defined {name}\n#error {name}\n#endif" for name in names(POLYMORPHIC)]
    return "\n".join(lines + ["#ifdef GxB_SUITESPARSE_GRAPHBLAS\n#error this is not SuiteSparse\n#endif", "return 0; }\n"])


class Names(ProgramTest):
    def test_every_name_links(self):
        for compiler, standard, file in (("cc", "c11", "names.c"), ("c++", "c++11", "names.cpp")):
            self.run_program(compiler, f"-std={standard}", "-Wall", "-Wpedantic", "-Werror", self.write(file, program()), "-o", "names",
                             f"-I{SOURCE}/include/clgraphblas", f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-lclgraphblas")
            self.run_program("./names")


if __name__ == "__main__":
    unittest.main()
