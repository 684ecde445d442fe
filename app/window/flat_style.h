#pragma once

#include <QStyle>

#include <memory>

namespace asmheat {

/// Fusion, which Qt uses where the desktop has no style of its own, with flat bars that leave the colour to the heat.
std::unique_ptr<QStyle> makeFlatStyle();

} // namespace asmheat
