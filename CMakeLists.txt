cmake_minimum_required(VERSION 3.21)
project(Integral VERSION 0.1.0 LANGUAGES C CXX)

option(ITG_WERROR "Treat warnings as errors" OFF)
option(ITG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A cross build's cmake/TARGET/toolchain.cmake sets this to windows or web.
if(NOT ITG_TARGET)
  set(ITG_TARGET linux)
endif()

include(cmake/flags.cmake)
include(cmake/${ITG_TARGET}/dependencies.cmake)
include(cmake/folders.cmake)

# The engine, and the tools that a plain export leaves out.
itg_library(integral_engine FLOORS core sim device runtime)
target_include_directories(integral_engine PUBLIC include src)
target_compile_definitions(integral_engine PUBLIC ITG_VERSION="${PROJECT_VERSION}")
target_link_libraries(integral_engine PUBLIC engine_libraries)

itg_library(integral_tools FLOORS tools)
target_link_libraries(integral_tools PUBLIC integral_engine tool_libraries)

include(cmake/embedded.cmake)
include(cmake/players.cmake)

if(NOT ITG_TARGET STREQUAL web)
  itg_program(integral src/main/cli integral_tools)
endif()
if(ITG_TARGET STREQUAL windows)
  enable_language(RC)
  target_sources(integral PRIVATE packaging/windows/integral.rc)
  set_target_properties(integral PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${ITG_PLAYERS}/..")
elseif(ITG_TARGET STREQUAL linux)
  itg_program(player src/main/player integral_engine)
  foreach(example orbit sonar clicker)
    itg_program(${example} examples/${example} integral_engine)
  endforeach()
  itg_program(bench bench integral_tools)

  include(cmake/install.cmake)
  enable_testing()
  include(cmake/tests.cmake)
endif()
