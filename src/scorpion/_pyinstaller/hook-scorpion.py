"""Lists the data files and modules that a frozen app needs but no import statement names."""

from PyInstaller.utils.hooks import can_import_module, collect_data_files

datas = collect_data_files("scorpion")
hiddenimports = [name for name in ["_scorpion__mypyc"] if can_import_module(name)]
# These need large packages, so an app holds them only if it imports them itself.
excludedimports = ["scorpion.gym", "scorpion.strategies"]
