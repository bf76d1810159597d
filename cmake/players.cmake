# What `integral export` copies: ITG_PLAYERS/TARGET/plain and ITG_PLAYERS/TARGET/editor, each a whole game but for its pack.
set(ITG_PLAYERS "${PROJECT_BINARY_DIR}/players" CACHE PATH "Where the players for exports go")

# itg_add_licences(KIND [NAME FILE]...) puts each into a player's licenses/. A FILE with no slash is a Debian package's.
function(itg_add_licences kind)
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs name file)
    if(NOT file MATCHES "/")
      set(file "/usr/share/doc/${file}/copyright")
    endif()
    if(EXISTS "${file}")
      configure_file("${file}" "${ITG_PLAYERS}/${ITG_TARGET}/${kind}/licenses/${name}.txt" COPYONLY NO_SOURCE_PERMISSIONS)
    else()
      message(WARNING "There is no ${file}, so exports will lack the licence of ${name}")
    endif()
  endwhile()
endfunction()

foreach(kind plain editor)
  add_executable(${kind}_player src/main/player/main.c)
  set_target_properties(${kind}_player PROPERTIES
                        OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY "${ITG_PLAYERS}/${ITG_TARGET}/${kind}")
  itg_add_licences(${kind} Integral "${PROJECT_SOURCE_DIR}/LICENSE" SDL libsdl2-dev Lua liblua5.4-dev Jansson libjansson-dev
                   stb libstb-dev Zstandard libzstd-dev xxHash libxxhash-dev Inter fonts-inter
                   Font-Awesome fonts-font-awesome)
endforeach()
target_compile_definitions(editor_player PRIVATE ITG_WITH_EDITOR)
itg_add_licences(editor Dear-ImGui libimgui-dev Expat libexpat1-dev zlib zlib1g-dev)
add_custom_target(players DEPENDS plain_player editor_player)

# Links the two, as the target needs.
include(cmake/${ITG_TARGET}/players.cmake)
