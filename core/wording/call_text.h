#pragma once

#include "core/profile/profile.h"

namespace asmheat {

/// `Csv.java:29`, or without a line `Csv.sumById`.
QString lineText(const Log& log, const JavaLine& line);
/// `String[]` for `java.lang.String[]`
QString shortType(const QString& type);
/// `sleeping`
QString waitText(ThreadState state);
/// `HashMap.merge`, `itable stub` or `Outside Java`.
QString nodeTitle(const CallTree::Node& node);
/// Its raw name, or what it stands for.
QString nodeHelp(const CallTree::Node& node);
/// `Csv.java:26, 29`, or for a root that several methods call, those.
QString calledAtText(const Log& log, const CallTree& tree, const CallTree::Node& node);
/// `inlined`, `intrinsic`, `not inlined: too big`, or for a root its compiler.
QString jitText(const CallTree::Node& node);
/// What would make the tree say more. Empty where nothing would.
QStringList treeCaveats(const CallTree& tree);

/// `loop at Csv.java:23`, or `JMH's measuring loop`. Empty where no comment says which loop it is.
QString javaLoopTitle(const Log& log, const JavaLoop& loop);
/// `256-bit vectors` or `scalar`.
QString vectorWidthText(int bits);
/// `main loop · 256-bit vectors · 64 elements per pass · 4 checks`
QString hotLoopText(const HotLoop& loop);

} // namespace asmheat
