pqvp_folder()
