#include "core/output/json.h"

#include "core/support/text.h"

namespace asmheat {

QJsonValue toJson(std::optional<double> number)
{
    constexpr int significantDigits = 12;
    return number ? QJsonValue(QString::number(*number, 'g', significantDigits).toDouble()) : QJsonValue();
}

QJsonValue toJson(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

QJsonArray toJson(const Heat& heat)
{
    return toJsonArray(heat, [](std::optional<double> value) { return toJson(value); });
}

QJsonValue addressToJson(std::optional<Address> address)
{
    return address ? QJsonValue(hexText(*address)) : QJsonValue();
}

QJsonValue integerToJson(std::optional<qint64> number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

QJsonObject identityToJson(const Benchmark& benchmark)
{
    QJsonObject parameters;
    for (const Parameter& parameter : benchmark.parameters)
        parameters.insert(parameter.name, parameter.value);
    return {{u"name"_s, toJson(benchmark.name)},      {u"params"_s, parameters},
            {u"mode"_s, toJson(modeText(benchmark))}, {u"title"_s, benchmarkTitle(benchmark)},
            {u"run"_s, benchmark.run.number},         {u"run_heading"_s, toJson(benchmark.run.heading)}};
}

QJsonObject scoredToJson(const Benchmark& benchmark)
{
    const Score score = benchmark.score.value_or(Score());
    QJsonObject json = identityToJson(benchmark);
    json.insert("unit"_L1, toJson(benchmark.unit));
    json.insert("score"_L1, toJson(score.value));
    json.insert("error"_L1, toJson(score.error));
    return json;
}

} // namespace asmheat
