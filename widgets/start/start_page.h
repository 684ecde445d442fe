#pragma once

#include <QWidget>

namespace asmheat {

/// What an empty window shows: how to record a log, and the ways to open one.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    explicit StartPage(const QStringList& recentFiles, QWidget* parent = nullptr);

Q_SIGNALS:
    void openRequested();
    void recordRequested();
    void exampleRequested();
    void fileRequested(const QString& path);

private:
    QLayout* recentList(const QStringList& paths);
};

} // namespace asmheat
