#!/usr/bin/env python3
"""The library in a process that forks, or unloads it. usage: test_processes.py BUILD_FOLDER [unittest arguments]"""

import sys
import textwrap
import unittest

from support.programs import BUILD, ProgramTest

START = """
import _ctypes, ctypes, os, signal, sys, threading
from ctypes import byref, c_uint64, c_void_p
signal.alarm(120)
lib = ctypes.CDLL(sys.argv[1])
lib.clgb_last_error.restype = ctypes.c_char_p
def new_vector():
    v = c_void_p()
    return v, lib.GrB_Vector_new(byref(v), c_void_p.in_dll(lib, "GrB_INT32"), c_uint64(9))
def fill(v):
    everything = c_void_p.in_dll(lib, "GrB_ALL")
    return lib.GrB_Vector_assign_INT32(v, None, None, 1, everything, c_uint64(9), None) or lib.GrB_Vector_wait(v, 1)
"""


class Processes(ProgramTest):
    def output_of(self, script):
        library = next(path for path in BUILD.glob("libclgraphblas.*") if path.suffix in (".so", ".dylib"))
        return self.run_program(sys.executable, "-u", "-c", START + textwrap.dedent(script), library).stdout

    def test_a_forked_child_gets_errors_and_can_exit(self):
        output = self.output_of("""
            lib.GrB_init(0)
            v, _ = new_vector()
            fill(v)
            if os.fork() == 0:
                signal.alarm(20)
                print("child", fill(v), new_vector()[1], lib.clgb_last_error().decode())
                print("end", lib.GrB_Vector_free(byref(v)), lib.GrB_finalize())
                sys.exit(7)
            print("parent", os.waitstatus_to_exitcode(os.wait()[1]), fill(v))""")
        self.assertRegex(output, r"child -101 -101 .*fork.*spawn.*\nend 0 0\nparent 7 0\n")

    def test_a_child_forked_before_the_start_works(self):
        output = self.output_of("""
            if os.fork() == 0:
                signal.alarm(100)
                sys.exit(print(lib.GrB_init(0), fill(new_vector()[0]), lib.GrB_finalize()))
            os.wait()""")
        self.assertEqual(output, "0 0 0\n")

    def test_a_thread_may_outlive_the_library(self):
        output = self.output_of("""
            lib.GrB_init(0)
            contexts, count = ctypes.POINTER(c_void_p)(), ctypes.c_size_t()
            lib.clgb_Context_read(byref(contexts), byref(count), os.environb[b"CLGB_CONTEXT"])
            meeting = threading.Barrier(2)
            def work():
                print(lib.clgb_Context_use(c_void_p(contexts[0])))
                meeting.wait()
                meeting.wait()
            thread = threading.Thread(target=work)
            thread.start()
            meeting.wait()
            lib.GrB_finalize()
            _ctypes.dlclose(lib._handle)
            meeting.wait()
            while os.path.exists(f"/proc/self/task/{thread.native_id}"):
                pass
            print("ended")""")
        self.assertEqual(output, "0\nended\n")


if __name__ == "__main__":
    unittest.main()
