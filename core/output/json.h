#pragma once

#include "core/model/log.h"

#include <QJsonArray>
#include <QJsonObject>

// The conventions that all JSON output shares.
namespace asmheat {

/// Members may be added under this number, but never renamed or removed.
inline constexpr int jsonFormat = 1;

/// Without the noise that sums of decimals pick up in binary.
QJsonValue toJson(std::optional<double> number);
/// Null where it is empty, since the log then does not say.
QJsonValue toJson(const QString& text);
inline QJsonValue toJson(const Method& method)
{
    return toJson(method.printed());
}
QJsonArray toJson(const Heat& heat);
QJsonValue addressToJson(std::optional<Address> address);
QJsonValue integerToJson(std::optional<qint64> number);

/// The members that identify a benchmark: `name`, `params` and `mode`.
QJsonObject identityToJson(const Benchmark& benchmark);
/// The same, with `unit`, `score` and `error`.
QJsonObject scoredToJson(const Benchmark& benchmark);

QJsonArray toJsonArray(std::ranges::range auto&& items, auto convert)
{
    QJsonArray array;
    for (const auto& item : items)
        array.append(std::invoke(convert, item));
    return array;
}

} // namespace asmheat
