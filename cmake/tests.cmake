# Three kinds of test, each one CTest entry a file:
#   tests/**/*_test.c    cmocka cases, all linked into build/unit_tests
#   tests/**/*_test.lua  tool scripts, run by `integral script` in an empty world
#   tests/**/*_test.sh   whole programs, driven as a user drives them
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/*.c)
add_executable(unit_tests EXCLUDE_FROM_ALL ${test_sources})
target_include_directories(unit_tests PRIVATE tests)
target_link_libraries(unit_tests PRIVATE integral_tools PkgConfig::CMOCKA)
target_link_options(unit_tests PRIVATE "LINKER:--wrap=write,--wrap=fsync,--wrap=rename")

if(ITG_FUZZ)
  file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.c)
  list(FILTER fuzz_sources EXCLUDE REGEX "_test\\.c$")
  add_executable(fuzz ${fuzz_sources})
  target_include_directories(fuzz PRIVATE tests)
  target_link_libraries(fuzz PRIVATE integral_tools)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tests"
     tests/*_test.c tests/*_test.lua tests/*_test.sh)
foreach(file IN LISTS test_files)
  if(file MATCHES "\\.c$")
    set(command unit_tests "${file}")
  elseif(file MATCHES "\\.lua$")
    set(command integral script "tests/${file}")
  else()
    set(command bash "tests/${file}")
  endif()
  add_test(NAME "${file}" COMMAND ${command} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  # With GCC 12, the leak checker crashes now and then on the thread-local storage of Mesa's libraries if it tracks that.
  set_tests_properties("${file}" PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
    "ITG_BUILD=${PROJECT_BINARY_DIR};ASAN_OPTIONS=intercept_tls_get_addr=0;LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.supp:print_suppressions=0")
endforeach()

# It plays Ember through several times, which takes minutes under the sanitizers, so it starts first.
set_tests_properties(games/games_test.sh PROPERTIES TIMEOUT 2400 COST 1000)
