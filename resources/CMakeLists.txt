include(GNUInstallDirs)

add_custom_command(OUTPUT coppice.1.gz DEPENDS desktop/coppice.1 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/desktop
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/coppice.1.gz -P compress_manual.cmake)
add_custom_target(manual DEPENDS coppice.1.gz)
add_dependencies(coppice manual)

install(TARGETS coppice)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/coppice.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES desktop/io.coppice.Coppice.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/io.coppice.Coppice.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES desktop/io.coppice.Coppice.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES icons/coppice.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps RENAME io.coppice.Coppice.svg)
install(FILES desktop/copyright ../README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/coppice)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/coppice)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME coppice)
set(CPACK_PACKAGE_CONTACT "Coppice maintainers <coppice@localhost>")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Opens a CSV file, trains a CART decision tree that can be edited by hand, and
judges it on a Cumulative Accuracy Profile beside a random forest or an SVM.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Fonts and plug-ins are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, fonts-inter, fonts-dejavu-core, fonts-droid-fallback, fonts-noto-core, fonts-wqy-microhei")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland")
include(CPack)
