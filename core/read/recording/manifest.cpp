#include "core/read/recording/manifest.h"

#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSet>

namespace asmheat {

namespace {

QStringList textsIn(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

template<typename Number>
std::optional<Number> numberIn(const QJsonValue& value)
{
    return value.isDouble() ? std::optional(value.toVariant().value<Number>()) : std::nullopt;
}

void writePrograms(QJsonObject& json, const Manifest& manifest)
{
    const auto orNull = [](std::optional<qint64> number) { return number ? QJsonValue(*number) : QJsonValue(); };
    QJsonArray jvms;
    for (const auto& [jvm, mainClass, isBuildTool] : manifest.programs)
        jvms.append(QJsonObject{{u"process"_s, orNull(jvm.process)},
                                {u"version"_s, jvm.version},
                                {u"flags"_s, jvm.flags},
                                {u"command"_s, jvm.command},
                                {u"main_class"_s, mainClass},
                                {u"is_build_tool"_s, isBuildTool}});
    json.insert("jvms"_L1, jvms);
    json.insert("exit_status"_L1, orNull(manifest.ending.status));
    json.insert("signal"_L1, orNull(manifest.ending.signal));
    json.insert("was_stopped"_L1, manifest.ending.wasStopped);
}

void readPrograms(Manifest& manifest, const QJsonObject& json)
{
    for (const auto all = json["jvms"_L1].toArray(); const auto& jvm : all)
        manifest.programs.push_back({{.process = numberIn<qint64>(jvm["process"_L1]),
                                      .version = jvm["version"_L1].toString(),
                                      .flags = jvm["flags"_L1].toString(),
                                      .command = jvm["command"_L1].toString()},
                                     jvm["main_class"_L1].toString(),
                                     jvm["is_build_tool"_L1].toBool()});
    manifest.ending = {numberIn<int>(json["exit_status"_L1]), numberIn<int>(json["signal"_L1]),
                       json["was_stopped"_L1].toBool()};
}

void findEntries(Manifest& manifest, const QStringList& paths)
{
    static const QRegularExpression ofFork(uR"(\Aforks/benchmark-(\d+)-fork-(\d+)\.jfr\z)"_s);
    const QSet<QString> present(paths.begin(), paths.end());
    for (const QString& path : paths) {
        if (const auto match = ofFork.match(path); match.hasMatch()) {
            Manifest::ForkFiles& files = manifest.forks.emplace_back(
                Manifest::ForkFiles::of(match.captured(1).toInt(), match.captured(2).toInt()));
            files.counts = present.contains(files.counts) ? files.counts : QString();
        } else if (path.startsWith(Manifest::consolePieces)) {
            manifest.console << path;
        } else if (path.startsWith(Manifest::sourceFolder) || path.startsWith(Manifest::newerSourceFolder)) {
            manifest.sources.push_back({path, {}, path.startsWith(Manifest::newerSourceFolder)});
        }
    }
    manifest.console.sort();
    if (present.contains(Manifest::consoleName))
        manifest.console = {Manifest::consoleName};
}

void readEntriesOfFormatOne(Manifest& manifest, const QJsonObject& json)
{
    manifest.console << json["console"_L1].toString();
    for (const auto all = json["forks"_L1].toArray(); const auto& files : all)
        manifest.forks.push_back({files["benchmark"_L1].toInt(), files["fork"_L1].toInt(), files["log"_L1].toString(),
                                  files["perf"_L1].toString()});
    for (const auto all = json["sources"_L1].toArray(); const auto& source : all)
        manifest.sources.push_back({source["path"_L1].toString(), {}, source["may_be_edited"_L1].toBool()});
}

} // namespace

Manifest::ForkFiles Manifest::ForkFiles::of(int benchmark, int fork)
{
    const QString stem = u"forks/benchmark-%1-fork-%2"_s.arg(benchmark).arg(fork);
    return {benchmark, fork, stem + u".log"_s, stem + u".jfr"_s, stem + u".counts"_s};
}

QJsonObject recipeToJson(const Recipe& recipe)
{
    QJsonObject json{{u"folder"_s, recipe.folder},
                     {u"build"_s, recipe.build},
                     {u"jar"_s, recipe.jar},
                     {u"command"_s, QJsonArray::fromStringList(recipe.command)},
                     {u"java"_s, recipe.java},
                     {u"added_jvm_flags"_s, recipe.addedJvmFlags},
                     {u"events"_s, recipe.events},
                     {u"source_folders"_s, QJsonArray::fromStringList(recipe.sourceFolders)},
                     {u"keeps_sources"_s, recipe.keepsSources}};
    // The settings know a trusted recipe by this JSON, so a member that it did not have is left out.
    if (!recipe.commit.isEmpty())
        json.insert("commit"_L1, recipe.commit);
    if (recipe.isProgram)
        json.insert("is_program"_L1, true);
    if (recipe.duration)
        json.insert("duration"_L1, *recipe.duration);
    return json;
}

QByteArray manifestToJson(const Manifest& manifest)
{
    QJsonArray commands;
    for (const QStringList& command : manifest.commandsRun)
        commands.append(QJsonArray::fromStringList(command));
    QJsonObject json = recipeToJson(manifest.recipe);
    json.insert("format"_L1, Manifest::latestFormat);
    json.insert("commands_run"_L1, commands);
    json.insert("time"_L1, manifest.time.toString(Qt::ISODate));
    json.insert("processor"_L1, manifest.processor);
    QJsonObject checksums;
    for (const auto [path, checksum] : manifest.checksums.asKeyValueRange())
        checksums.insert(path, checksum);
    json.insert("checksums"_L1, checksums);
    if (manifest.recipe.isProgram)
        writePrograms(json, manifest);
    return QJsonDocument(json).toJson();
}

Result<Manifest> manifestFromJson(const QByteArray& bytes, const QStringList& paths)
{
    const QJsonObject json = QJsonDocument::fromJson(bytes).object();
    const int format = json["format"_L1].toInt();
    if (format > Manifest::latestFormat)
        return failure(u"The recording is from a later version of asmheat."_s, u"Open it with that version."_s);
    if (format < 1 || (format == 1 && (!json["console"_L1].isString() || !json["forks"_L1].isArray())))
        return failure(u"Its recording.json is damaged."_s, u"Unpack it, and open the console output in it."_s);

    Manifest manifest{.format = format,
                      .recipe = {.folder = json["folder"_L1].toString(),
                                 .build = json["build"_L1].toString(),
                                 .jar = json["jar"_L1].toString(),
                                 .command = textsIn(json["command"_L1]),
                                 .java = json["java"_L1].toString(),
                                 .addedJvmFlags = json["added_jvm_flags"_L1].toString(),
                                 .events = json["events"_L1].toString(),
                                 .sourceFolders = textsIn(json["source_folders"_L1]),
                                 .keepsSources = json["keeps_sources"_L1].toBool(true),
                                 .commit = json["commit"_L1].toString(),
                                 .isProgram = json["is_program"_L1].toBool(),
                                 .duration = numberIn<double>(json["duration"_L1])},
                      .time = QDateTime::fromString(json["time"_L1].toString(), Qt::ISODate),
                      .processor = json["processor"_L1].toString()};
    for (const auto all = json["commands_run"_L1].toArray(); const auto& command : all)
        manifest.commandsRun.push_back(textsIn(command));
    for (const auto all = json["checksums"_L1].toObject().toVariantMap();
         const auto [path, checksum] : all.asKeyValueRange())
        manifest.checksums[path] = checksum.toString();
    readPrograms(manifest, json);
    if (format == 1)
        readEntriesOfFormatOne(manifest, json);
    else
        findEntries(manifest, paths);
    return manifest;
}

} // namespace asmheat
