#!/usr/bin/env python3
"""The library on the driver of mock/apple_icd.c. usage: test_portability.py BUILD_FOLDER [unittest arguments]"""

import unittest

from support.programs import BUILD, ROADS, ProgramTest, thorough_only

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
        self.assertEqual(self.on_mock("clgb", "spmv", ROADS, CLGB_SELF_CHECK="1").stdout, "1 16.5\n2 16.5\n3 10.25\n4 6\n5 14\n")

    def test_every_command_works_without_fp64_and_says_so(self):
        intel = "Apple\nDefault\n64\n"
        for command in (["info", ROADS], ["spmv", ROADS], ["add", ROADS, ROADS, "-o", "-"], ["convert", ROADS, "-"],
                        ["pagerank", ROADS], ["sssp", ROADS, "--source", "1"]):
            with self.subTest(command[0]):
                self.assertEqual(self.on_mock("clgb", *command, context=intel).stderr.count("uses FP32"), 1)
        asked = self.on_mock("clgb", "spmv", ROADS, "--type", "fp32", context=intel)
        self.assertIn("3 10.25\n", asked.stdout)
        self.assertNotIn("uses FP32", asked.stderr)
        refused = self.on_mock("clgb", "spmv", ROADS, "--type", "fp64", context=intel, status=1)
        self.assertIn(f"{INTEL} has no double precision", refused.stderr)
        self.assertIn("(981,10090,110099)", self.on_mock("example_tuples", context=intel).stdout)

    def test_a_work_group_over_the_limit_is_refused(self):
        self.assertRegex(self.on_mock("clgb", "info", ROADS, context="Apple\nGpu\n64 512\n", status=1).stderr, "line 3.*512.*limit of 256")

    def test_a_compiler_that_leaves_no_log_still_gives_a_message(self):
        failed = self.on_mock("example_tuples", status=1, MOCK_FAULT="silent", CLGB_CACHE=str(self.folder))
        self.assertRegex(failed.stderr, f"(?s)definition of Tuple does not compile.*{AMD}.*left no log")

    def test_unusable_devices_are_skipped_with_the_reason(self):
        self.on_mock("clgb", "--version")
        self.write("vendors/pocl.icd", "libpocl.so.2\n")
        listed = self.on_mock("clgb", "devices", MOCK_FAULT="old").stdout
        self.assertIn(f"{INTEL} is skipped: it is older than OpenCL 1.2", listed)
        self.assertIn(f"{AMD} is skipped: it has no compiler", listed)
        self.assertIn("3 10.25\n", self.on_mock("clgb", "spmv", ROADS, MOCK_FAULT="old").stdout)

    def test_a_driver_that_gives_wrong_results_is_refused_and_remembered(self):
        options = {"status": 1, "CLGB_SELF_CHECK": "1", "MOCK_FAULT": "wrong", "CLGB_CACHE": str(self.folder / "cache"), "CLGB_TRACE": "trace.json"}
        for is_remembered in (False, True):
            self.assertRegex(self.on_mock("clgb", "info", ROADS, **options).stderr, f"{AMD} .*wrong results for mxv")
            trace = self.folder / "trace.json"
            self.assertEqual(trace.exists() and "GrB_mxv" in trace.read_text(), not is_remembered)
            trace.unlink(missing_ok=True)

    @thorough_only
    def test_kernels_that_allow_only_small_groups_pass_the_thorough_check(self):
        report = self.on_mock("clgb", "check", MOCK_FAULT="narrow").stdout
        self.assertRegex(report, f"(?s){AMD}.*mxv by sliced COO +right.*all right")

    def test_a_kernel_that_allows_only_small_groups_gets_them(self):
        self.assertIn("3 10.25\n", self.on_mock("clgb", "spmv", ROADS, MOCK_FAULT="narrow").stdout)

    def test_a_reset_names_both_causes(self):
        self.assertRegex(self.on_mock("clgb", "spmv", ROADS, MOCK_FAULT="watchdog", status=1).stderr, "memory is full.*watchdog")

    def test_products_keep_within_the_limits(self):
        done = self.on_mock("tests/test_methods", context="Apple\nDefault\n256\n", TEST_FILTER="sliced_coo_takes_*", TEST_LARGEST="3100")
        self.assertIn("[  PASSED  ] 1 test", done.stderr)


if __name__ == "__main__":
    unittest.main()
