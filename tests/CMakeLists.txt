find_package(Qt6 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)

coppice_layer(coppice_test_support FOLDERS support USES coppice_workflow Qt6::Test Qt6::Sql PkgConfig::ARCHIVE
    ${READSTAT_LIBRARY})
target_compile_definitions(coppice_test_support PUBLIC COPPICE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    COPPICE_STRINGS="${PROJECT_BINARY_DIR}/coppice.ts" COPPICE_SAMPLES="${PROJECT_SOURCE_DIR}/resources/samples")
target_precompile_headers(coppice_test_support PRIVATE <QJsonObject> <QTest> <mutex> <random> <span>)

coppice_layer(coppice_test_driver FOLDERS driver USES coppice_test_support coppice_window)
target_precompile_headers(coppice_test_driver PRIVATE <QApplication> <QComboBox> <QJsonObject> <QLabel> <QMainWindow> <QPainter>
    <QPushButton> <QTest> <mutex> <random> <span>)

function(coppice_test_program name support)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE ${support})
    target_precompile_headers(${name} REUSE_FROM ${support})
endfunction()

# One program per folder, since linking Qt is slow; each file in it is a test of its own to CTest.
function(coppice_suites folder support main)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    coppice_test_program(${folder}_tests ${support} ${main} ${sources})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM suite)
        add_test(NAME ${suite} COMMAND ${folder}_tests ${suite})
        set_tests_properties(${suite} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900)
    endforeach()
endfunction()

coppice_suites(core coppice_test_support core_main.cpp)
coppice_suites(app coppice_test_support core_main.cpp)
coppice_suites(ui coppice_test_driver window_main.cpp)
target_link_libraries(ui_tests PRIVATE Qt6::Xml)
add_dependencies(app_tests coppice)
add_dependencies(ui_tests strings coppice)

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
coppice_test_program(coppice_bench coppice_test_driver ${sources})
coppice_test_program(coppice_screenshots coppice_test_driver screenshots.cpp)
coppice_test_program(coppice_shape_tree coppice_test_support databases/shape_tree.cpp)

if(COPPICE_FUZZ)
    foreach(reader table project formula template)
        add_executable(fuzz_${reader} fuzz/fuzz_${reader}.cpp)
        target_link_libraries(fuzz_${reader} PRIVATE coppice_formats)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    endforeach()
    foreach(reader table template)
        target_sources(fuzz_${reader} PRIVATE support/packed_files.cpp)
        target_link_libraries(fuzz_${reader} PRIVATE PkgConfig::ARCHIVE)
    endforeach()
    target_link_libraries(fuzz_template PRIVATE coppice_slides)
endif()
