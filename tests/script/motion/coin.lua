return { fields = { worth = 1 } }
