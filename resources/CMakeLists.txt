include(GNUInstallDirs)

foreach(file coppice.1 changelog)
    add_custom_command(OUTPUT ${file}.gz DEPENDS desktop/${file}
        COMMAND gzip -9 --no-name --stdout ${CMAKE_CURRENT_SOURCE_DIR}/desktop/${file} > ${file}.gz)
endforeach()
add_custom_target(manual DEPENDS coppice.1.gz changelog.gz)
add_dependencies(coppice manual)

# lupdate would file each text under a class, and does not know plural().
file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../core/*.cpp ../core/*.h ../ui/*.cpp ../ui/*.h)
list(TRANSFORM texts PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE text_paths)
set(strings ${PROJECT_BINARY_DIR}/coppice)
add_custom_command(OUTPUT ${strings}.ts BYPRODUCTS ${strings}.pot DEPENDS ${text_paths} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND xgettext --c++ --qt --from-code=UTF-8 --keyword --keyword=tr:1 --keyword=QT_TR_NOOP --keyword=plural:2,1
        --output=${strings}.pot ${texts}
    COMMAND ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}/lconvert -o ${strings}.ts ${strings}.pot
    COMMENT "Extracting the text to translate")
add_custom_target(strings DEPENDS ${strings}.ts)

install(TARGETS coppice)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/coppice.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES desktop/io.coppice.Coppice.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/io.coppice.Coppice.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES desktop/io.coppice.Coppice.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES icons/coppice.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps RENAME io.coppice.Coppice.svg)
install(FILES desktop/copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz ../README.md ../CHANGELOG.md
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/coppice)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/coppice)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME coppice)
set(CPACK_PACKAGE_CONTACT "Coppice maintainers <maintainers@coppice.invalid>")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Opens a table from a CSV file, a workbook or a SAS, SPSS or Stata file, and
grows a decision tree that can be edited by hand. Judges it on a Cumulative
Accuracy Profile, turns its leaves into decisions, and validates it over time.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Fonts and plug-ins are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, libqt6sql6-sqlite, libqt6sql6-psql, libqt6sql6-mysql, libqt6sql6-odbc, fonts-inter, fonts-dejavu-core, fonts-droid-fallback, fonts-noto-core, fonts-wqy-microhei")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, qt6-translations-l10n")
include(CPack)
