#pragma once

#include "core/model/log.h"
#include "core/record/interruption.h"
#include "core/record/recorder.h"
#include "widgets/common/job.h"

#include <QObject>

namespace asmheat {

class Session;
class Settings;

/// Records for a window, one run at a time and off the GUI thread, and opens the result.
class WindowRecorder : public QObject
{
    Q_OBJECT

public:
    WindowRecorder(Session& session, Settings& settings, QWidget& window);
    Q_DISABLE_COPY_MOVE(WindowRecorder)
    ~WindowRecorder() override { stop(); }

    /// Asks what to record. The dialog begins with the jar or the program of `like`, if that is a recording.
    void recordNew(const LogPtr& like);
    /// Builds and records as the recording was made, and compares the two. Commands that are new to the user are shown
    /// first.
    void recordAgain(const LogPtr& before) { recordSides(before, before, {}); }
    /// The same with this option of JMH's and its value, for the right side, and for the left if that can be built
    /// again.
    void recordSides(const LogPtr& left, const LogPtr& right, const QStringList& jmhOption);

    bool isRunning() const { return m_interruption.has_value(); }
    /// `finished` follows, once its processes have ended.
    void stop() { m_stop.request_stop(); }

    /// The same, for a window that is to close, unless the user would rather go on.
    bool stopIfAgreed();

Q_SIGNALS:
    void progressed(const asmheat::RunProgress& progress);
    void finished(const asmheat::Recordings& outcome);

private:
    bool mayRun(const Recipe& recipe);
    void start(const std::vector<Recipe>& recipes, const QString& pathBefore);

    Session& m_session;
    Settings& m_settings;
    QWidget& m_window;
    QString m_lastJar;
    std::optional<Interruption> m_interruption;
    std::stop_source m_stop;
    Job m_job;
};

} // namespace asmheat
