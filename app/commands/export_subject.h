#pragma once

#include "app/commands/selectors.h"
#include "widgets/export/exporter.h"

namespace asmheat {

/// What the options of `export` ask for. It prints its own errors.
OrExit<ExportSubject> chooseSubject(const QCommandLineParser& parser, const std::vector<LogPtr>& logs,
                                    const Selector& selector, const Selector& other, Format format);

} // namespace asmheat
