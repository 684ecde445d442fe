#include "widgets/highlighting/highlighting.h"

#include "core/support/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QPluginLoader>

namespace asmheat {

const Highlighting& highlighting()
{
    static const Highlighting* const plugin = [] {
        // Qt itself looks beside the program, where a build puts it.
        QCoreApplication::addLibraryPath(
            QDir(QCoreApplication::applicationDirPath()).filePath(QLatin1StringView(ASMHEAT_PLUGINS_FROM_PROGRAM)));
        QPluginLoader loader(u"asmheat_highlighting"_s);
        const auto* loaded = qobject_cast<Highlighting*>(loader.instance());
        if (!loaded)
            qFatal() << "asmheat is not wholly installed: it lacks the plug-in asmheat_highlighting." << loader.errorString();
        return loaded;
    }();
    return *plugin;
}

} // namespace asmheat
