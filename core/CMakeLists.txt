# A batch of files would use up the allowance that GCC gives one file, and leave small functions in hot loops as calls.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)

coppice_layer(coppice_base FOLDERS base USES Qt6::Core TBB::tbb)
target_precompile_headers(coppice_base PRIVATE <QHash> <QMap> <QStringList> <algorithm> <functional> <mutex> <numeric>
    <optional> <random> <span>)

coppice_layer(coppice_data FOLDERS data USES coppice_base HEADERS_FROM coppice_base)
coppice_layer(coppice_sources FOLDERS sources USES coppice_data ${CSV_LIBRARY} HEADERS_FROM coppice_base)
coppice_layer(coppice_recipe FOLDERS recipe USES coppice_data HEADERS_FROM coppice_base)
coppice_layer(coppice_metrics FOLDERS metrics USES coppice_base HEADERS_FROM coppice_base)
coppice_layer(coppice_tree FOLDERS tree USES coppice_data coppice_metrics HEADERS_FROM coppice_base)
coppice_layer(coppice_models FOLDERS models USES coppice_tree ${SVM_LIBRARY} HEADERS_FROM coppice_base)
# The layers above hold few hot loops.
if(COPPICE_QUICK_BUILD)
    add_compile_options(-O1)
endif()
coppice_layer(coppice_corrections FOLDERS corrections USES coppice_tree coppice_recipe HEADERS_FROM coppice_base)
coppice_layer(coppice_codec FOLDERS codec USES coppice_corrections HEADERS_FROM coppice_base)
coppice_layer(coppice_analysis FOLDERS analysis USES coppice_models coppice_metrics coppice_codec HEADERS_FROM coppice_base)
coppice_layer(coppice_validation FOLDERS validation USES coppice_analysis HEADERS_FROM coppice_base)
coppice_layer(coppice_strategy FOLDERS strategy USES coppice_validation HEADERS_FROM coppice_base)
coppice_layer(coppice_formats FOLDERS formats USES coppice_strategy coppice_sources HEADERS_FROM coppice_base)
coppice_layer(coppice_workflow FOLDERS workflow USES coppice_formats HEADERS_FROM coppice_base)

target_include_directories(coppice_sources SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_include_directories(coppice_models SYSTEM PRIVATE ${SVM_INCLUDE_DIR})
target_link_libraries(coppice_sources PRIVATE PkgConfig::ARCHIVE PkgConfig::EXPAT PkgConfig::GSF PkgConfig::NETTLE
    PkgConfig::ZLIB Qt6::Sql ${READSTAT_LIBRARY})
target_link_libraries(coppice_metrics PRIVATE Boost::headers)
target_link_libraries(coppice_models PRIVATE Eigen3::Eigen)
target_link_libraries(coppice_corrections PRIVATE Eigen3::Eigen)
target_link_libraries(coppice_formats PRIVATE PkgConfig::ARCHIVE)
