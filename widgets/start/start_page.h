#pragma once

#include <QWidget>

class QVBoxLayout;

namespace asmheat {

/// What an empty window shows: how to record a log, and the ways to open one.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    explicit StartPage(QWidget* parent = nullptr);

    void setRecentFiles(const QStringList& paths);

Q_SIGNALS:
    void openRequested();
    void exampleRequested();
    void fileRequested(const QString& path);

private:
    QWidget* m_recent;
    QVBoxLayout* m_recentList;
};

} // namespace asmheat
