pqvp_folder(SOURCES watchdog.cpp PUBLIC models_controller)
