#include "core/read/recording/manifest.h"

#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace asmheat {

namespace {

constexpr int recordingFormat = 1;

QStringList textsIn(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

} // namespace

QJsonObject recipeToJson(const Recipe& recipe)
{
    return {{u"folder"_s, recipe.folder},
            {u"build"_s, recipe.build},
            {u"jar"_s, recipe.jar},
            {u"command"_s, QJsonArray::fromStringList(recipe.command)},
            {u"java"_s, recipe.java},
            {u"added_jvm_flags"_s, recipe.addedJvmFlags},
            {u"events"_s, recipe.events},
            {u"source_folders"_s, QJsonArray::fromStringList(recipe.sourceFolders)},
            {u"keeps_sources"_s, recipe.keepsSources}};
}

QByteArray manifestToJson(const Manifest& manifest)
{
    QJsonArray commands;
    for (const QStringList& command : manifest.commandsRun)
        commands.append(QJsonArray::fromStringList(command));
    QJsonArray forks;
    for (const Manifest::ForkFiles& files : manifest.forks)
        forks.append(QJsonObject{{u"benchmark"_s, files.benchmark},
                                 {u"fork"_s, files.fork},
                                 {u"log"_s, files.hotSpotLog},
                                 {u"perf"_s, files.samples}});
    QJsonArray sources;
    for (const Manifest::Source& source : manifest.sources)
        sources.append(QJsonObject{{u"path"_s, source.path}, {u"may_be_edited"_s, source.mayBeEdited}});

    QJsonObject json = recipeToJson(manifest.recipe);
    json.insert("format"_L1, recordingFormat);
    json.insert("commands_run"_L1, commands);
    json.insert("time"_L1, manifest.time.toString(Qt::ISODate));
    json.insert("processor"_L1, manifest.processor);
    json.insert("console"_L1, manifest.console);
    json.insert("forks"_L1, forks);
    json.insert("sources"_L1, sources);
    return QJsonDocument(json).toJson();
}

Result<Manifest> manifestFromJson(const QByteArray& bytes)
{
    const QJsonObject json = QJsonDocument::fromJson(bytes).object();
    if (json["format"_L1].toInt() > recordingFormat)
        return std::unexpected(Error{.cause = u"The recording is from a later version of asmheat."_s,
                                     .remedy = u"Open it with that version."_s});
    if (json["format"_L1].toInt() != recordingFormat || !json["console"_L1].isString() || !json["forks"_L1].isArray())
        return std::unexpected(Error{.cause = u"Its recording.json is damaged."_s,
                                     .remedy = u"Unpack it, and open the console output in it."_s});

    Manifest manifest{.recipe = {.folder = json["folder"_L1].toString(),
                                 .build = json["build"_L1].toString(),
                                 .jar = json["jar"_L1].toString(),
                                 .command = textsIn(json["command"_L1]),
                                 .java = json["java"_L1].toString(),
                                 .addedJvmFlags = json["added_jvm_flags"_L1].toString(),
                                 .events = json["events"_L1].toString(),
                                 .sourceFolders = textsIn(json["source_folders"_L1]),
                                 .keepsSources = json["keeps_sources"_L1].toBool(true)},
                      .time = QDateTime::fromString(json["time"_L1].toString(), Qt::ISODate),
                      .processor = json["processor"_L1].toString(),
                      .console = json["console"_L1].toString()};
    for (const auto all = json["commands_run"_L1].toArray(); const auto& command : all)
        manifest.commandsRun.push_back(textsIn(command));
    for (const auto all = json["forks"_L1].toArray(); const auto& files : all)
        manifest.forks.push_back({files["benchmark"_L1].toInt(), files["fork"_L1].toInt(), files["log"_L1].toString(),
                                  files["perf"_L1].toString()});
    for (const auto all = json["sources"_L1].toArray(); const auto& source : all)
        manifest.sources.push_back({source["path"_L1].toString(), source["may_be_edited"_L1].toBool()});
    return manifest;
}

} // namespace asmheat
