coppice_layer(coppice_drawing FOLDERS drawing USES coppice_formats Qt6::Widgets Qt6::Charts Qt6::Svg)
target_precompile_headers(coppice_drawing PRIVATE <QAbstractItemModel> <QApplication> <QBoxLayout> <QComboBox> <QLabel>
    <QMouseEvent> <QPainter> <QPushButton> <mutex> <span>)
