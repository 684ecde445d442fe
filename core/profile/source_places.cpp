#include "core/profile/source_places.h"

#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QTimeZone>

namespace asmheat {

namespace {

QFileInfoList buildFilesIn(const QDir& folder)
{
    QFileInfoList files;
    for (const auto name : {"pom.xml"_L1, "build.gradle"_L1, "build.gradle.kts"_L1, "settings.gradle"_L1,
                            "settings.gradle.kts"_L1, "gradle/libs.versions.toml"_L1}) {
        if (const QFileInfo file(folder, name); file.isFile())
            files << file;
    }
    return files;
}

void addSourceFolders(QStringList& found, const QDir& module, int depth)
{
    for (const auto all = module.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks);
         const QString& name : all) {
        if (name == "src"_L1)
            found << module.filePath(name);
        else if (depth > 0 && name != "target"_L1 && name != "build"_L1 && name != "node_modules"_L1)
            addSourceFolders(found, module.filePath(name), depth - 1);
    }
}

/// For a class that shares the file of another. Null for none.
const KeptSource* keptSourceDeclaring(const Log& log, const Method& method)
{
    const auto index = [&log] {
        QHash<QString, const KeptSource*> byStem;
        for (const KeptSource& source : log.sources) {
            for (const auto all = stemsDeclaredIn(QString::fromUtf8(source.text)); const QString& stem : all)
                byStem.insert(stem, &source);
        }
        return byStem;
    };
    return log.memo.of(&log.sources, index).value(method.sourceStem());
}

std::optional<SourceFile> keptSourceOf(const Log& log, const Method& method)
{
    for (const auto all = sourcePathsFor(method.sourceStem()); const QString& wanted : all) {
        auto fitting = log.sources | std::views::filter([&wanted](const KeptSource& kept) {
                           return kept.path == wanted || kept.path.endsWith(u'/' + wanted);
                       });
        if (fitting.empty())
            continue;
        const KeptSource& first = fitting.front();
        SourceFile file = sourceFileOf(log.name + u'/' + first.path, first.text);
        if (std::ranges::any_of(fitting, [&first](const KeptSource& other) { return other.text != first.text; }))
            file.doubt = SourceDoubt::OneOfSeveral;
        else if (first.mayBeEdited)
            file.doubt = SourceDoubt::Newer;
        return file;
    }
    const KeptSource* shared = keptSourceDeclaring(log, method);
    if (shared == nullptr)
        return std::nullopt;
    SourceFile file = sourceFileOf(log.name + u'/' + shared->path, shared->text);
    file.doubt = shared->mayBeEdited ? SourceDoubt::Newer : SourceDoubt::None;
    return file;
}

/// As far as the path of its `java` tells.
QStringList jdkSourcesOf(const Benchmark& benchmark)
{
    const QString& invoker = benchmark.setup.vmInvoker;
    if (!invoker.contains(u"bin"_s))
        return {};
    const QDir bin = QFileInfo(invoker).dir();
    const QString old =
        QDir::cleanPath(bin.filePath(invoker.contains(u"jre"_s) ? u"../../src.zip"_s : u"../src.zip"_s));
    return {QFileInfo::exists(old) ? old : QDir::cleanPath(bin.filePath(u"../lib/src.zip"_s))};
}

} // namespace

QString projectAround(const QString& folder)
{
    QString top;
    QDir current(QDir::cleanPath(QDir(folder).absolutePath()));
    do {
        if (!buildFilesIn(current).isEmpty())
            top = current.path();
        else if (!top.isEmpty())
            break;
    } while (current.cdUp());
    return top;
}

QFileInfoList buildFilesAround(const QString& folder)
{
    QFileInfoList files;
    const QString project = projectAround(folder);
    for (QDir current(QDir::cleanPath(QDir(folder).absolutePath())); !project.isEmpty();) {
        files << buildFilesIn(current);
        if (current.path() == project || !current.cdUp())
            break;
    }
    return files;
}

QStringList sourceFoldersOfProject(const QString& folder)
{
    constexpr int deepestModule = 3;
    QStringList found;
    if (const QString project = projectAround(folder); !project.isEmpty())
        addSourceFolders(found, project, deepestModule);
    return found;
}

QStringList sourceFoldersOf(const Log& log)
{
    const QFileInfo logFile(log.name);
    QStringList all = log.sourcePlaces;
    if (logFile.isFile() && logFile.dir().exists(u"src"_s))
        all << logFile.absoluteDir().filePath(u"src"_s);
    if (logFile.isFile() && !log.name.startsWith(u':'))
        all << sourceFoldersOfProject(logFile.path());
    all.removeDuplicates();
    return all;
}

Result<SourceFile> sourceOf(const ForkRef& fork, const Method& method, const QStringList& places,
                            const Progress& progress)
{
    const Log& log = *fork.log;
    if (auto kept = keptSourceOf(log, method))
        return std::move(*kept);

    const QFileInfo logFile(log.name);
    QStringList all = places + sourceFoldersOf(log);
    if (method.isOfPlatform())
        all << jdkSourcesOf(fork.benchmark());
    all.removeDuplicates();
    auto found = findSource(method.sourceStem(), all, logFile.baseName(), progress);
    if (auto beside =
            !found && logFile.isFile() ? findSourceBeside(method.sourceStem(), logFile.absolutePath()) : std::nullopt)
        found = std::move(*beside);

    const QDateTime ranAt = log.recordedAt.isValid() ? log.recordedAt : logFile.lastModified(QTimeZone::UTC);
    if (found && found->doubt == SourceDoubt::None && ranAt.isValid() && !found->name.startsWith(u':') &&
        QFileInfo(found->name).lastModified(QTimeZone::UTC) > ranAt.addSecs(1))
        found->doubt = SourceDoubt::Newer;
    return found;
}

const SourceFile* usersSourceOf(const ForkRef& fork, const Method& method)
{
    struct Files
    {
        std::mutex mutex;
        std::map<QString, Result<SourceFile>> byStem;
    };
    if (method.isOfPlatform())
        return nullptr;
    Files& files = *fork.log->memo.of(fork.log.get(), [] { return std::make_unique<Files>(); });
    const std::scoped_lock lock(files.mutex);
    const auto [known, isNew] = files.byStem.try_emplace(method.sourceStem());
    if (isNew)
        known->second = sourceOf(fork, method, {});
    return known->second ? &*known->second : nullptr;
}

QString sourceTextOf(const ForkRef& fork, const JavaLine& line)
{
    const SourceFile* file = line.line ? usersSourceOf(fork, line.method) : nullptr;
    return file && file->doubt == SourceDoubt::None
               ? printable(file->lines.value(*line.line - 1).trimmed().replace(u'\t', u' '))
               : QString();
}

QString sourceFileNameOf(const Log& log, const Method& method)
{
    const QStringList paths = sourcePathsFor(method.sourceStem());
    const auto kept = std::ranges::find_if(paths, [&log](const QString& path) {
        return std::ranges::any_of(log.sources, [&path](const KeptSource& each) { return each.path.endsWith(path); });
    });
    if (kept != paths.end())
        return kept->section(u'/', -1);
    if (const KeptSource* shared = keptSourceDeclaring(log, method))
        return shared->path.section(u'/', -1);
    static const QRegularExpression otherLanguage(uR"(Kt(?![a-z])|kotlin|scala|\$::)"_s);
    return (method.name().contains(otherLanguage) ? method.sourceStem() : paths.value(0)).section(u'/', -1);
}

} // namespace asmheat
