coppice_layer(coppice_drawing FOLDERS drawing USES coppice_workflow Qt6::Widgets Qt6::Charts Qt6::Svg)
target_precompile_headers(coppice_drawing PRIVATE <QAbstractItemModel> <QApplication> <QBoxLayout> <QComboBox> <QLabel>
    <QMouseEvent> <QPainter> <QPushButton> <mutex> <span>)

coppice_layer(coppice_slides FOLDERS slides USES coppice_drawing HEADERS_FROM coppice_drawing)
target_link_libraries(coppice_slides PRIVATE Qt6::Xml)
coppice_layer(coppice_output FOLDERS output USES coppice_slides HEADERS_FROM coppice_drawing)

set(CMAKE_AUTOMOC ON)
coppice_layer(coppice_document FOLDERS document USES coppice_output HEADERS_FROM coppice_drawing)
coppice_layer(coppice_widgets FOLDERS widgets USES coppice_document HEADERS_FROM coppice_drawing)
coppice_layer(coppice_panels FOLDERS data review setup tree scorecard chart profile segments strategy validate export USES coppice_widgets HEADERS_FROM coppice_drawing)
coppice_layer(coppice_window FOLDERS window USES coppice_panels HEADERS_FROM coppice_drawing)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB embedded CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/samples/*.csv ${resources}/*.qss)
qt_add_resources(coppice_window coppice PREFIX / BASE ${resources} FILES ${embedded})
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(coppice_window manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})
