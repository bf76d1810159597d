# A web player is the page in packaging/web, with the engine as game.js and game.wasm.
set(page "${PROJECT_SOURCE_DIR}/packaging/web")
file(GLOB page_files CONFIGURE_DEPENDS "${page}/page/*")
set(ITG_WEB_LINK_LEVEL -O2 CACHE STRING "How hard Emscripten works on the linked player")

target_link_libraries(plain_player PRIVATE integral_engine)
target_link_libraries(editor_player PRIVATE integral_tools)
foreach(kind plain editor)
  set_target_properties(${kind}_player PROPERTIES SUFFIX .js LINK_DEPENDS "${page}/imports.js")
  target_link_options(${kind}_player PRIVATE ${ITG_WEB_LINK_LEVEL} "--js-library=${page}/imports.js"
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sUSE_SDL=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=64MB
    -sINVOKE_RUN=0 -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_main,_malloc,_itg_browser_turn,_itg_speaker_pull
    -sEXPORTED_RUNTIME_METHODS=FS,ENV,callMain)
  foreach(file IN LISTS page_files)
    get_filename_component(name "${file}" NAME)
    configure_file("${file}" "${ITG_PLAYERS}/web/${kind}/${name}" COPYONLY)
  endforeach()
  itg_add_licences(${kind} Emscripten emscripten)
endforeach()
