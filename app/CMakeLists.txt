find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(coppice ${sources})
target_link_libraries(coppice PRIVATE coppice_window CLI11::CLI11)
target_precompile_headers(coppice REUSE_FROM coppice_drawing)
set_source_files_properties(main.cpp arguments.cpp PROPERTIES COMPILE_DEFINITIONS COPPICE_VERSION="${PROJECT_VERSION}")
