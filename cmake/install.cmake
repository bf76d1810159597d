# What `cmake --install` installs, and CPack makes a Debian package of. It may all be moved to another prefix.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Game engine whose editor is part of the running game")
set(made "${PROJECT_BINARY_DIR}/packaging")

install(TARGETS integral)
install(FILES $<TARGET_FILE:integral_engine> TYPE LIB RENAME libintegral.a)
install(DIRECTORY include/integral TYPE INCLUDE)
install(DIRECTORY "${ITG_PLAYERS}/" DESTINATION lib/integral/players USE_SOURCE_PERMISSIONS)
install(DIRECTORY templates examples DESTINATION "${CMAKE_INSTALL_DATADIR}/integral" PATTERN .integral EXCLUDE)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/integral")
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/integral")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/integral" RENAME copyright)

add_custom_command(OUTPUT "${made}/integral.1" "${made}/integral" DEPENDS integral VERBATIM
                   COMMAND integral describe man > "${made}/integral.1"
                   COMMAND integral describe bash > "${made}/integral")
add_custom_target(descriptions ALL DEPENDS "${made}/integral.1")
install(FILES "${made}/integral.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${made}/integral" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")

list(JOIN engine_modules " " required_modules)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/pkgconfig"
           OUTPUT_VARIABLE prefix_from_pkgconfig)
configure_file(packaging/integral.pc.in "${made}/integral.pc" @ONLY)
install(FILES "${made}/integral.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Integral")
configure_package_config_file(packaging/IntegralConfig.cmake.in "${made}/IntegralConfig.cmake"
                              INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file("${made}/IntegralConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
install(FILES "${made}/IntegralConfig.cmake" "${made}/IntegralConfigVersion.cmake" DESTINATION "${package_folder}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME integral)
set(CPACK_PACKAGE_CONTACT "The Integral authors")
set(CPACK_PACKAGE_DESCRIPTION "The integral command makes, plays, edits, tests and exports 2D and 3D games,\nwritten in Lua or, with libintegral, in C.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# SDL opens OpenGL by name, so dpkg-shlibdeps cannot see that it is needed. The headers are only for games in C.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgles2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "pkgconf, libsdl2-dev, liblua5.4-dev, libjansson-dev, libstb-dev, libzstd-dev, libenet-dev, libsodium-dev, ffmpeg")
include(CPack)
