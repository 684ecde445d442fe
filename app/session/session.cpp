#include "app/session/session.h"

#include "core/pages/overview.h"
#include "core/read/formats.h"
#include "core/read/text/source.h"
#include "core/support/text.h"
#include "core/wording/messages.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QMimeData>
#include <QUrl>

#include <utility>

namespace asmheat {

QStringList localFilesIn(const QMimeData& data)
{
    QStringList paths;
    for (const auto all = data.urls(); const QUrl& url : all) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

namespace {

bool isBuiltIn(const QString& path)
{
    return path.startsWith(":/"_L1);
}

} // namespace

QString examplePath()
{
    return u":/example/Histogram.asmheat"_s;
}

bool Session::canOpen(const QMimeData& data)
{
    return data.hasUrls() ? !localFilesIn(data).isEmpty() : data.hasText();
}

bool Session::areSavedFiles(const QMimeData& data)
{
    const QStringList paths = localFilesIn(data);
    return !paths.isEmpty() && std::ranges::all_of(paths, isSavedFile);
}

void Session::open(QStringList paths, Intent intent, QStringList savedFiles, const Slice& slice)
{
    // Without a run among them, JFR files open by themselves, and without those a HotSpot log.
    const InputFormat* first =
        paths.isEmpty() ? nullptr : std::ranges::min(paths | std::views::transform(formatOfFile));
    const bool hasRun = !std::ranges::all_of(paths, isSavedFile);
    const auto logs = std::ranges::stable_partition(paths, [&](const QString& path) {
        return hasRun ? isSavedFile(path) : formatOfFile(path) != first || first->open == nullptr;
    });
    if (!logs.empty()) {
        savedFiles << paths.first(paths.size() - countOf(logs));
        paths = paths.last(countOf(logs));
    }
    for (const int index : indicesOf(paths))
        enqueue({.name = paths[index],
                 .intent = index + 1 < paths.size() ? std::nullopt : std::optional(intent),
                 .options = {.savedFiles = std::exchange(savedFiles, {}), .slice = slice}});
}

void Session::limit(const LogPtr& log, const Slice& slice)
{
    if (const auto open = std::ranges::find(m_open, log, &OpenLog::log); open != m_open.end())
        readAgain(*open, {}, slice);
}

void Session::addSavedFiles(const LogPtr& log, const QStringList& paths)
{
    if (const auto open = std::ranges::find(m_open, log, &OpenLog::log); open != m_open.end() && !paths.isEmpty())
        readAgain(*open, paths);
}

void Session::setReading(const DecodeOptions& decoding, const QStringList& sourcePlaces)
{
    const bool hasNewDecoding = std::exchange(m_decoding, decoding) != decoding;
    // They decide what is the user's code, and its source is on the Overview.
    const bool hasNewPlaces = std::exchange(m_sourcePlaces, sourcePlaces) != sourcePlaces;
    for (const OpenLog& open : m_open) {
        const auto forks = open.log->benchmarks | std::views::transform(&Benchmark::forks) | std::views::join;
        if ((hasNewDecoding && (open.log->hasHex || open.log->recipe)) ||
            (hasNewPlaces && std::ranges::any_of(forks, &Fork::hasStacks)))
            readAgain(open);
    }
}

void Session::open(const QMimeData& data, Intent intent)
{
    if (const QStringList paths = localFilesIn(data); !paths.isEmpty())
        open(paths, intent);
    else
        enqueue({.name = m_pasteCount == 0 ? tr("Pasted text") : tr("Pasted text %1").arg(m_pasteCount + 1),
                 .text = data.text().toUtf8(),
                 .intent = intent});
}

void Session::reload(const LogPtr& log)
{
    if (const QString path = pathOf(log); !path.isEmpty())
        reloadPath(path);
}

void Session::close(const LogPtr& log)
{
    const auto open = std::ranges::find(m_open, log, &OpenLog::log);
    if (open == m_open.end())
        return;
    const LogPtr closing = open->log;
    delete open->watch;
    m_open.erase(open);
    std::erase(m_batch, closing);
    replace(closing, nullptr);
}

void Session::cancelLoading()
{
    m_job.cancel();
    m_queue.clear();
    if (!m_batch.empty())
        Q_EMIT opened(std::exchange(m_batch, {}), Intent::Show);
    Q_EMIT idle();
}

std::vector<LogPtr> Session::logs() const
{
    return mapped(m_open, &OpenLog::log);
}

QString Session::pathOf(const LogPtr& log) const
{
    const auto open = std::ranges::find(m_open, log, &OpenLog::log);
    return open != m_open.end() && open->watch ? open->path : QString();
}

void Session::enqueue(Request request)
{
    m_queue.push_back(std::move(request));
    if (m_queue.size() > 1)
        return;
    Q_EMIT started();
    loadNext();
}

void Session::loadNext()
{
    Request& request = m_queue.front();
    request.version = FileWatch::versionOf(request.name);
    LoadOptions options = request.options;
    options.decoding = m_decoding;
    options.sourcePlaces = m_sourcePlaces;
    const auto work = [this, name = request.name, text = request.text, options](const Job::Handle& handle) {
        QDeadlineTimer nextReport;
        const Progress progress = [&](double done) {
            if (nextReport.hasExpired()) {
                nextReport.setRemainingTime(std::chrono::milliseconds(100));
                handle.post([this, name, done] { Q_EMIT progressed(name, done); });
            }
            return !handle.isCancelled();
        };
        progress(0);
        const auto log = text ? parseLog(name, *text, options, progress) : loadLog(name, options, progress);
        // The status line and the first listing must not wait for these on the GUI thread.
        if (log) {
            messagesOf(**log);
            Place{*log}.resolved();
        }
        handle.post([this, log] { finish(log); });
        // Its analyses can run while the window is still being built.
        if (log)
            opensOnOverview(*log);
    };
    m_job.run(work);
}

void Session::finish(const Result<LogPtr>& result)
{
    const Request request = std::move(m_queue.front());
    m_queue.pop_front();
    if (isLoading())
        loadNext();
    else
        Q_EMIT idle();

    if (result) {
        adopt(*result, request);
    } else {
        Error error = result.error();
        if (request.replaced && request.options.savedFiles.isEmpty() && !request.options.slice.limitsSamples())
            error.remedy = tr("The version that was read before stays open.");
        Q_EMIT failed(error, request.name);
    }
    if (request.intent && !m_batch.empty())
        Q_EMIT opened(std::exchange(m_batch, {}), *request.intent);
}

void Session::adopt(const LogPtr& log, const Request& request)
{
    const QFileInfo file(request.name);
    const bool isFile = !request.text && request.name != standardInput && file.isFile();
    const QString path = isFile ? file.canonicalFilePath() : QString();
    if (!request.replaced)
        m_batch.push_back(log);

    const auto isKnown = [&](const OpenLog& open) {
        return isFile ? open.path == path : open.log == m_selection.latest(request.replaced);
    };
    if (const auto known = std::ranges::find_if(m_open, isKnown); known != m_open.end()) {
        const LogPtr old = std::exchange(known->log, log);
        std::ranges::replace(m_batch, old, log);
        replace(old, log);
    } else if (!request.replaced) {
        FileWatch* watch = isFile && !isBuiltIn(path) ? new FileWatch(path, request.version, this) : nullptr;
        if (watch)
            connect(watch, &FileWatch::changed, this, [this, path] { reloadPath(path); });
        m_pasteCount += request.text ? 1 : 0;
        m_open.push_back({log, path, watch});
        Q_EMIT added(log);
    }
}

void Session::replace(const LogPtr& old, const LogPtr& reloaded)
{
    m_notebook.replaceLog(old, reloaded);
    Q_EMIT replaced(old, reloaded);
    m_selection.replaceLog(old, reloaded, m_open.empty() ? nullptr : m_open.back().log);
}

void Session::reloadPath(const QString& path)
{
    // The load that is running may have read the file before this change, so only a waiting one makes this needless.
    const auto open = std::ranges::find(m_open, path, &OpenLog::path);
    if (open != m_open.end() && !std::ranges::contains(m_queue | std::views::drop(1), path, &Request::name))
        readAgain(*open);
}

void Session::readAgain(const OpenLog& open, const QStringList& savedFiles, const std::optional<Slice>& slice)
{
    const bool hasFile = !open.path.isEmpty();
    // Of an archive or a JFR file from standard input, only the text is left to read.
    if (!hasFile && (open.log->recipe || open.log->slice)) {
        if (slice)
            Q_EMIT failed({.file = open.log->name,
                           .cause = tr("It cannot be read again for a part."),
                           .remedy = tr("Open it from a file.")},
                          {});
        return;
    }
    enqueue({.name = hasFile ? open.path : open.log->name,
             .text = hasFile ? std::nullopt : std::optional(open.log->text),
             .options = {.savedFiles = savedFiles,
                         .likelyFiles = open.log->savedFiles,
                         .slice = slice.value_or(open.log->slice.value_or(Slice()))},
             .replaced = open.log});
}

} // namespace asmheat
