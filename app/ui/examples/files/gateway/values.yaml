requestsPerMinute: 600
