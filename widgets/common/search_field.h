#pragma once

#include <QLineEdit>

namespace asmheat {

/// A line edit for text that narrows or searches a view.
class SearchField : public QLineEdit
{
    Q_OBJECT

public:
    explicit SearchField(const QString& name, QWidget* parent = nullptr);

    /// What the user types next replaces its text.
    void start();
};

} // namespace asmheat
