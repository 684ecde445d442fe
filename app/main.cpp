#include "app/commands/commands.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    QCoreApplication::setApplicationName(QStringLiteral("asmheat"));
    QCoreApplication::setOrganizationName(QStringLiteral("asmheat"));
    QCoreApplication::setApplicationVersion(QStringLiteral(ASMHEAT_VERSION));
    return static_cast<int>(asmheat::runProgram(argc, argv));
}
