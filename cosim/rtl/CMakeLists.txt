pqvp_subfolders()
