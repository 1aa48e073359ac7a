pqvp_subfolders()

add_test(NAME NightlyAudit.ChecksCoverTheRtlAndCatchItsMutants
         COMMAND "${PROJECT_SOURCE_DIR}/tools/check-rtl" audit --build "${PROJECT_BINARY_DIR}")
set_tests_properties(NightlyAudit.ChecksCoverTheRtlAndCatchItsMutants
                     PROPERTIES TIMEOUT 7200 LABELS nightly PROCESSORS 2)
