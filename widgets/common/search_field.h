#pragma once

#include <QLineEdit>

namespace asmheat {

/// A line edit for text that narrows or searches a view.
class SearchField : public QLineEdit
{
    Q_OBJECT

public:
    explicit SearchField(const QString& name, QWidget* parent = nullptr);
};

} // namespace asmheat
