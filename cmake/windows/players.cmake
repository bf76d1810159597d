# The players open no console, and have no resources: export gives each game its own.
target_link_libraries(plain_player PRIVATE integral_engine)
target_link_libraries(editor_player PRIVATE integral_tools)
foreach(kind plain editor)
  set_target_properties(${kind}_player PROPERTIES WIN32_EXECUTABLE ON)
  itg_add_licences(${kind} MinGW-w64 mingw-w64-common)
endforeach()
