find_package(Qt6 REQUIRED COMPONENTS Test Sql)
set(CMAKE_AUTOMOC ON)

coppice_layer(coppice_test_support FOLDERS support USES coppice_window Qt6::Test Qt6::Sql)
target_compile_definitions(coppice_test_support PUBLIC COPPICE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_precompile_headers(coppice_test_support PRIVATE <QApplication> <QComboBox> <QJsonObject> <QLabel> <QMainWindow> <QPainter>
    <QPushButton> <QTest> <mutex> <random> <span>)

function(coppice_test_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE coppice_test_support)
    target_precompile_headers(${name} REUSE_FROM coppice_test_support)
endfunction()

# One program per folder, since linking Qt is slow; each file in it is a test of its own to CTest.
foreach(folder core ui app)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    coppice_test_program(${folder}_tests main.cpp ${sources})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM suite)
        add_test(NAME ${suite} COMMAND ${folder}_tests ${suite})
        set_tests_properties(${suite} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900)
    endforeach()
endforeach()
add_dependencies(app_tests coppice)

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
coppice_test_program(coppice_bench ${sources})
coppice_test_program(coppice_screenshots screenshots.cpp)

if(COPPICE_FUZZ)
    foreach(reader table project)
        add_executable(fuzz_${reader} fuzz/fuzz_${reader}.cpp)
        target_link_libraries(fuzz_${reader} PRIVATE coppice_formats)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    endforeach()
endif()
