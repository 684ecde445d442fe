#pragma once

#include <QWidget>

namespace asmheat {

/// While a log is dragged over an open one, covers its parent with the two things that a drop can do.
class DropOverlay : public QWidget
{
    Q_OBJECT

public:
    explicit DropOverlay(QWidget* parent);

    /// `point` is in the parent. Saved files are added to the open log, where another log is compared with it.
    void offer(const QString& openLogName, bool isSavedFile, QPointF point);
    bool comparesAt(QPointF point) const { return point.x() >= divider(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double divider() const { return parentWidget()->width() * 0.3; }

    QString m_openLogName;
    bool m_isSavedFile = false;
    bool m_compares = true;
};

} // namespace asmheat
