words: hunter2-not-for-privet
