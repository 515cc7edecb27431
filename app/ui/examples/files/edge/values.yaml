host: www.example.com
router:
  enabled: true
