return { pace = 3 }
