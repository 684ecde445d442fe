#pragma once

#include "core/pages/fact_page.h"

#include <QTreeView>

namespace asmheat {

/// A table that sorts by a click on a column, and whose rows lead somewhere.
class FactTableView : public QTreeView
{
    Q_OBJECT

public:
    explicit FactTableView(QWidget* parent = nullptr);

    void setTable(FactTable table);

Q_SIGNALS:
    void linkActivated(const asmheat::Link& link);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    void fitColumns();

    Model* m_model;
};

} // namespace asmheat
