pqvp_folder(SOURCES reset_controller.cpp PUBLIC models_controller)
