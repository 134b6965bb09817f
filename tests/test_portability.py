#!/usr/bin/env python3
"""The library on the driver of mock/apple_icd.c. usage: test_portability.py BUILD_FOLDER [unittest arguments]"""

import unittest

from support.programs import BUILD, ROADS, ProgramTest

INTEL, AMD = "Intel(R) UHD Graphics 630", "AMD Radeon Pro 5500M Compute Engine"


class Apple(ProgramTest):
    def on_mock(self, program, *arguments, context=None, **options):
        vendors = self.write("vendors/apple.icd", f"{BUILD}/tests/libapple_icd.so\n").parent
        chosen = str(self.write("Context.txt", context)) if context else ""
        return self.run_program(BUILD / program, *arguments, OCL_ICD_VENDORS=str(vendors), CLGB_CONTEXT=chosen, **options)

    def test_two_devices_of_one_name_give_one_context(self):
        lines = self.on_mock("example_devices", self.write("both.txt", "Apple\nGpu\n32 256\n")).stdout.splitlines()
        self.assertEqual(lines, ["platform Apple", f"  {INTEL}: GPU, no fp64, work-groups up to 256",
                                 *[f"  {AMD}: GPU, fp64, work-groups up to 256"] * 2,
                                 *[f"{name} at work-group size {size}: 210 300" for name in (INTEL, AMD) for size in (32, 256)]])

    def test_the_discrete_gpu_is_the_default(self):
        self.assertEqual(self.on_mock("clgb", "spmv", ROADS).stdout, "1 16.5\n2 16.5\n3 10.25\n4 6\n5 14\n")

    def test_only_what_needs_fp64_fails_without_it(self):
        intel = "Apple\nDefault\n64\n"
        self.assertIn(f"{INTEL} has no double precision", self.on_mock("clgb", "spmv", ROADS, context=intel, status=1).stderr)
        self.assertIn("3 10.25\n", self.on_mock("clgb", "spmv", ROADS, "--type", "fp32", context=intel).stdout)
        self.assertIn("(981,10090,110099)", self.on_mock("example_tuples", context=intel).stdout)

    def test_a_work_group_over_the_limit_is_refused(self):
        self.assertRegex(self.on_mock("clgb", "info", ROADS, context="Apple\nGpu\n64 512\n", status=1).stderr, "line 3.*512.*limit of 256")

    def test_a_compiler_that_leaves_no_log_still_gives_a_message(self):
        failed = self.on_mock("example_tuples", status=1, MOCK_COMPILER="silent", CLGB_CACHE=str(self.folder / "cache"))
        self.assertRegex(failed.stderr, f"(?s)definition of Tuple does not compile.*{AMD}.*left no log")

    def test_products_keep_within_the_limits(self):
        done = self.on_mock("tests/test_methods", context="Apple\nDefault\n256\n", TEST_FILTER="panels_*")
        self.assertIn("[  PASSED  ] 1 test", done.stderr)


if __name__ == "__main__":
    unittest.main()
