# The browser. Emscripten links, but its Clang is called directly to compile: emcc takes longer to start than most files take.
set(ITG_TARGET web)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

function(itg_ask result)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${answer}" CACHE INTERNAL "")
endfunction()

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ITG_LLVM ITG_LLVM_VERSION ITG_EMCC_FLAGS)
if(NOT ITG_EMCC_FLAGS)
  itg_ask(ITG_LLVM em-config LLVM_ROOT)
  itg_ask(ITG_LLVM_VERSION em-config CLANG_ADD_VERSION)
  itg_ask(ITG_EMCC_FLAGS emcc --cflags)
endif()

set(CMAKE_C_COMPILER "${ITG_LLVM}/clang-${ITG_LLVM_VERSION}")
set(CMAKE_CXX_COMPILER "${ITG_LLVM}/clang++-${ITG_LLVM_VERSION}")
set(CMAKE_AR "${ITG_LLVM}/llvm-ar-${ITG_LLVM_VERSION}")
set(CMAKE_RANLIB "${ITG_LLVM}/llvm-ranlib-${ITG_LLVM_VERSION}")
set(CMAKE_C_COMPILER_TARGET wasm32-unknown-emscripten)
set(CMAKE_CXX_COMPILER_TARGET wasm32-unknown-emscripten)

# Emscripten's own SDL headers are those of SDL 1. Do not add -msimd128: with it Clang 14 turns a vector wrongly.
string(REPLACE "-Xclang -iwithsysroot/include/SDL" "" CMAKE_C_FLAGS_INIT "${ITG_EMCC_FLAGS}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fno-exceptions")
set(CMAKE_C_LINK_EXECUTABLE "em++ <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_CXX_LINK_EXECUTABLE "${CMAKE_C_LINK_EXECUTABLE}")
