#include "app/session/window_recorder.h"

#include "app/session/session.h"
#include "app/session/settings.h"
#include "core/changes/source_edit.h"
#include "core/record/jmh_commands.h"
#include "core/support/text.h"
#include "widgets/record/record_dialog.h"

#include <QDir>
#include <QGridLayout>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace asmheat {

WindowRecorder::WindowRecorder(Session& session, Settings& settings, QWidget& window)
    : m_session(session)
    , m_settings(settings)
    , m_window(window)
{
}

void WindowRecorder::recordNew(const LogPtr& like)
{
    QStringList jars{m_lastJar, QDir::current().filePath(u"target/benchmarks.jar"_s)};
    Recipe first = like && like->recipe && m_settings.isTrusted(*like->recipe) ? *like->recipe : Recipe();
    jars.prepend(QDir(first.folder).absoluteFilePath(first.jar));
    jars.removeIf([](const QString& jar) { return !QFileInfo(jar).isFile(); });
    first.jar = jars.value(0);
    auto* dialog = new RecordDialog(first, &m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        if (const auto recipe = dialog->recipe())
            start({*recipe}, {});
    });
    dialog->open();
}

void WindowRecorder::recordSides(const LogPtr& left, const LogPtr& right, const QStringList& jmhOption)
{
    if (!left->recipe || !right->recipe)
        return;
    const bool canRepeatLeft =
        left->recipe != right->recipe && (!left->recipe->commit.isEmpty() || editsBetween(*left, *right).empty());
    std::vector recipes = canRepeatLeft ? std::vector{*left->recipe, *right->recipe} : std::vector{*right->recipe};
    // More forks of one log replace it, and are no change to compare it with.
    const bool staysLeft = !canRepeatLeft && (left != right || jmhOption.value(0) != "-f"_L1);
    const QString pathBefore = staysLeft ? m_session.pathOf(left) : QString();
    if (!std::ranges::all_of(recipes, [this](const Recipe& recipe) { return mayRun(recipe); }))
        return;
    for (Recipe& recipe : recipes)
        recipe = withJmhOption(recipe, jmhOption);
    start(recipes, pathBefore);
}

bool WindowRecorder::stopIfAgreed()
{
    QMessageBox box(
        QMessageBox::Question, tr("Stop Recording?"),
        tr("A recording is running. If you quit, it stops, and only what has been recorded so far is kept."),
        QMessageBox::Yes | QMessageBox::Cancel, &m_window);
    box.button(QMessageBox::Yes)->setText(tr("&Stop and Quit"));
    box.setDefaultButton(QMessageBox::Cancel);
    if (box.exec() != QMessageBox::Yes)
        return false;
    stop();
    return true;
}

bool WindowRecorder::mayRun(const Recipe& recipe)
{
    if (m_settings.isTrusted(recipe))
        return true;
    QMessageBox box(QMessageBox::Warning, tr("Run These Commands?"),
                    tr("You have not run this recording's commands before. They can do anything that you can, so run "
                       "them only if you trust them."),
                    QMessageBox::Yes | QMessageBox::Cancel, &m_window);
    // However long they are, all of them can be read, and the buttons stay on the screen.
    auto* commands = new QPlainTextEdit(commandLinesOf(recipe).join(u'\n'));
    commands->setReadOnly(true);
    commands->setFixedSize(box.fontMetrics().averageCharWidth() * 80, box.fontMetrics().height() * 10);
    qobject_cast<QGridLayout*>(box.layout())->addWidget(commands, 1, 2);
    box.button(QMessageBox::Yes)->setText(tr("&Run"));
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes;
}

void WindowRecorder::start(const std::vector<Recipe>& recipes, const QString& pathBefore)
{
    if (isRunning())
        return;
    for (const Recipe& recipe : recipes) {
        m_settings.trust(recipe);
        m_lastJar = QDir(recipe.folder).absoluteFilePath(recipe.jar);
    }
    m_interruption.emplace();
    m_stop = {};
    Q_EMIT progressed({});
    const auto work = [this, recipes, token = m_stop.get_token()](const Job::Handle& handle) {
        const auto report = [&](const RunProgress& progress) {
            handle.post([this, progress] { Q_EMIT progressed(progress); });
        };
        return record(recipes, {}, {[&token] { return token.stop_requested() || Interruption::hasCome(); }, report});
    };
    m_job.start(work, [this, pathBefore](const Recordings& outcome) {
        m_interruption.reset();
        if (!outcome.paths.isEmpty())
            m_session.open(QFileInfo::exists(pathBefore) ? QStringList{pathBefore} + outcome.paths : outcome.paths);
        Q_EMIT finished(outcome);
    });
}

} // namespace asmheat
