# A web player is the page in packaging/web, with the engine as game.js and game.wasm.
set(page "${PROJECT_SOURCE_DIR}/packaging/web")
file(GLOB page_files CONFIGURE_DEPENDS "${page}/page/*")
set(ITG_WEB_LINK_LEVEL -O2 CACHE STRING "How hard Emscripten works on the linked player")

# The loop hands the browser back its thread in itg_platform_await_frame. Asyncify makes that possible for the functions
# that lead there, and leaves all others alone; these lead there by way of a pointer, which it does not follow.
set(callers_by_pointer "main,__main_argc_argv,itg_player_main,itg_command_run")

target_link_libraries(plain_player PRIVATE integral_engine)
target_link_libraries(editor_player PRIVATE integral_tools)
foreach(kind plain editor)
  set_target_properties(${kind}_player PROPERTIES SUFFIX .js LINK_DEPENDS "${page}/imports.js")
  target_link_options(${kind}_player PRIVATE ${ITG_WEB_LINK_LEVEL} "--js-library=${page}/imports.js"
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sUSE_SDL=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=64MB
    -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT -sASYNCIFY_IMPORTS=itg_page_await_frame -sASYNCIFY_ADD=${callers_by_pointer}
    -sINVOKE_RUN=0 -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_main,_malloc,_itg_speaker_pull
    -sEXPORTED_RUNTIME_METHODS=FS,ENV,play [[-sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=$play]])
  foreach(file IN LISTS page_files)
    get_filename_component(name "${file}" NAME)
    configure_file("${file}" "${ITG_PLAYERS}/web/${kind}/${name}" COPYONLY)
  endforeach()
  itg_add_licences(${kind} Emscripten emscripten)
endforeach()
