return { fields = { worth = 1, keeper = false } }
