add_test(NAME Package.WorksForAnotherUserInAnotherPlace
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_package" "${PROJECT_BINARY_DIR}")
set_tests_properties(Package.WorksForAnotherUserInAnotherPlace PROPERTIES TIMEOUT 900 COST 100)
