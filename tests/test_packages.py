#!/usr/bin/env python3
"""Each way to get the library, tried as a new user would. usage: test_packages.py BUILD_FOLDER [unittest arguments]"""

import os
import re
import shutil
import unittest

from support.programs import BUILD, LINKS, SOURCE, ProgramTest

HOPS = "10: 0\n20: 1\n30: 1\n40: 2\n50: 2\n60: 3\n70: 4\n"
EXPORTED = (SOURCE / "tests/exported_symbols.txt").read_text().split()
# Names that the library uses inside.
CLASHING = "int scan, merge, release;\n"
CLIENT = """#include <GraphBLAS.h>
int main(void) {
    const char *name = "another library";
#ifdef GxB_SUITESPARSE_GRAPHBLAS
    if (GxB_init(GrB_NONBLOCKING, malloc, calloc, realloc, free) || GxB_get(GxB_LIBRARY_NAME, &name)) return 1;
#endif
    GrB_Matrix A;
    GrB_Index cols[2], count = 2;
    int64_t values[2];
    GrB_Matrix_new(&A, GrB_INT64, 2, 2);
    GrB_Matrix_build(A, ((GrB_Index[]){0, 1}), ((GrB_Index[]){1, 0}), ((int64_t[]){0, 0}), 2, NULL);
    GrB_set(A, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT);
    GrB_apply(A, NULL, NULL, GrB_DIAGINDEX_INT64, A, 10, NULL);
    if (GrB_Matrix_extractTuples(NULL, cols, values, &count, A)) return 1;
    printf("%d %s: %d in column %d\\n", GxB_IMPLEMENTATION_MAJOR, name, (int)values[0], (int)cols[0]);
}
"""


class Packages(ProgramTest):
    def setUp(self):
        super().setUp()
        for path in (SOURCE / "examples/hops.c", SOURCE / "examples/check.h", LINKS):
            shutil.copy(path, self.folder)

    def pack(self, generator, pattern):
        self.run_program("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", "packed")
        (package,) = (self.folder / "packed").glob(pattern)
        return package

    def build_project(self, lines, *options):
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(user C CXX)\n" + "\n".join(lines))
        self.run_program("cmake", "-B", "build", *options)
        self.run_program("cmake", "--build", "build", "--parallel", os.cpu_count())

    def assert_finds_hops(self, program, **environment):
        self.assertEqual(self.run_program(program, "links.txt", **environment).stdout, HOPS)

    def test_both_libraries_export_exactly_the_listed_names(self):
        """A name that is missing breaks programs. One that is new goes into exported_symbols.txt."""
        for option, library in (("--dynamic", "libclgraphblas.so"), ("--extern-only", "libclgraphblas.a")):
            listing = self.run_program("nm", option, "--defined-only", "--format=just-symbols", BUILD / library).stdout
            self.assertEqual(set(listing.split()), set(EXPORTED))
        self.assertEqual([name for name in EXPORTED if not name.startswith(("GrB_", "GxB_", "clgb_"))], [])

    def test_the_tarball_serves_cmake(self):
        self.run_program("tar", "-xf", self.pack("TGZ", "clgraphblas-*.tar.gz"), "--one-top-level=prefix", "--strip-components=1")
        self.write("clashing.c", CLASHING)
        self.write("version.cpp", "#include <algorithms.h>\nint main() { unsigned a, b; GrB_getVersion(&a, &b); return 10 * a + b; }\n")
        self.build_project(["set(CMAKE_DISABLE_FIND_PACKAGE_OpenCL ON)", "find_package(clgraphblas 0.1 REQUIRED)",
                            "add_executable(shared hops.c)", "target_link_libraries(shared clgraphblas::clgraphblas)",
                            "add_executable(version version.cpp)", "target_link_libraries(version clgraphblas::clgraphblas)",
                            "set(CMAKE_DISABLE_FIND_PACKAGE_OpenCL OFF)", "find_package(clgraphblas REQUIRED COMPONENTS static)",
                            "add_executable(static hops.c clashing.c)", "target_link_libraries(static clgraphblas::static)"],
                           f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.assert_finds_hops("build/shared")
        self.run_program("build/version", status=21)
        self.assertIn("libclgraphblas.so.0 => " + str(self.folder), self.run_program("ldd", "build/shared").stdout)
        shutil.rmtree(self.folder / "prefix")
        self.assert_finds_hops("build/static")

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this is not Debian or Ubuntu")
    def test_the_deb_serves_pkg_config(self):
        package = self.pack("DEB", "clgraphblas_*.deb")
        self.assertRegex(self.run_program("dpkg-deb", "--field", package, "Depends").stdout, "libopencl.*zlib1g")
        self.run_program("dpkg-deb", "--extract", package, "root")
        usr = self.folder / "root/usr"
        self.assertEqual(self.run_program(usr / "bin/clgb", "bfs", "links.txt", "--source", 10).stdout.split()[:4], ["10", "0", "20", "1"])
        self.assertTrue((usr / "share/man/man1/clgb.1").exists())

        def compile_with(*options):
            flags = self.run_program("pkg-config", "--cflags", "--libs", *options, "clgraphblas", PKG_CONFIG_PATH=str(usr / "lib/pkgconfig"))
            self.run_program("cc", "-std=c11", "-Wall", "-Wpedantic", "-Werror", "hops.c", "-o", "hops", *flags.stdout.split())

        compile_with()
        self.assert_finds_hops("./hops", LD_LIBRARY_PATH=str(usr / "lib"))
        for path in usr.glob("lib/*.so*"):
            path.unlink()
        compile_with("--static")
        self.assert_finds_hops("./hops")

    def test_a_program_for_suitesparse_takes_its_branch(self):
        self.run_program("tar", "-xf", self.pack("TGZ", "clgraphblas-*.tar.gz"), "--one-top-level=prefix", "--strip-components=1")
        self.write("client.c", CLIENT)
        self.build_project(["find_package(GraphBLAS 9.0 CONFIG REQUIRED)", "add_executable(client client.c)",
                            "target_link_libraries(client SuiteSparse::GraphBLAS)"],
                           f"-DCMAKE_PREFIX_PATH={self.folder}/prefix/lib/clgraphblas/suitesparse")
        flags = self.run_program("pkg-config", "--cflags", "--libs", "clgraphblas-suitesparse", PKG_CONFIG_PATH=f"{self.folder}/prefix/lib/pkgconfig")
        self.run_program("cc", "-std=c11", "-Wall", "-Wpedantic", "-Werror", "client.c", "-o", "client", *flags.stdout.split())
        for program in ("build/client", "./client"):
            self.assertEqual(self.run_program(program).stdout, "9 SuiteSparse:GraphBLAS: -11 in column 0\n")
            self.assertIn(f"libgraphblas.so.9 => {self.folder}", self.run_program("ldd", program).stdout)

    def test_fetch_content_needs_no_sources_at_run_time(self):
        origin = self.commit_sources()
        self.build_project(["include(FetchContent)", f"FetchContent_Declare(clgraphblas GIT_REPOSITORY {origin.as_uri()} GIT_TAG tried)",
                            "FetchContent_MakeAvailable(clgraphblas)",
                            "add_executable(hops hops.c)", "target_link_libraries(hops clgraphblas::clgraphblas)"])
        shutil.rmtree(origin)
        shutil.rmtree(self.folder / "build/_deps/clgraphblas-src")
        self.assert_finds_hops("build/hops")

    def test_the_man_page_has_every_command_and_option(self):
        page = self.run_program("groff", "-man", "-Tascii", "-P-cbou", "-rHY=0", "-ww", SOURCE / "docs/clgb.1")
        self.assertEqual(page.stderr, "")
        commands = re.findall(r"^  (\w+) ", self.clgb("--help").stdout, re.MULTILINE)
        self.assertEqual(re.findall(r"^ {7}(\w+)", page.stdout.split("COMMANDS")[1].split("OPTIONS")[0], re.MULTILINE), commands)
        helps = "".join(self.clgb(command, "--help").stdout for command in commands)
        self.assertEqual(set(re.findall(r"--\w+", page.stdout)), {"--help", "--version", *re.findall(r"--\w+", helps)})


if __name__ == "__main__":
    unittest.main()
