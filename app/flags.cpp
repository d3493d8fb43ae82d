#include "app/flags.h"

namespace coppice {

CLI::Option* Flags::add(const QString& name, const QString& placeholder, const Store& store, const char* help,
                        bool repeatable) const {
    const std::string flag = name.toStdString();
    const auto storeOne = [flag, store](const std::string& word) {
        try {
            store(QString::fromLocal8Bit(word.c_str()));
        } catch (const Error& error) {
            throw CLI::ValidationError(flag, error.what());
        }
    };
    if (placeholder.isEmpty() && name.startsWith('-'))
        return command_.add_flag_callback(flag, [storeOne] { storeOne({}); }, help)->group(group_);
    const auto storeAll = [storeOne](const std::vector<std::string>& words) { std::ranges::for_each(words, storeOne); };
    CLI::Option* option =
        repeatable
            ? command_.add_option_function<std::vector<std::string>>(flag, storeAll, help)->allow_extra_args(false)
            : command_.add_option_function<std::string>(flag, storeOne, help);
    return option->type_name(placeholder.toStdString())->group(group_);
}

void Flags::toggle(const char* name, bool& place, const char* help) const {
    command_.add_flag(name, place, help)->group(group_);
}

} // namespace coppice
