helmDefaults:
  wait: true

releases:
  - name: certs
    chart: ./charts/certs
  - name: metrics
    chart: ./charts/metrics

  - name: router
    chart: ./charts/router
    needs: [certs]
  - name: databases
    chart: ./charts/databases
    needs: [metrics, router]
  - name: alerts
    chart: ./charts/alerts
    needs: [metrics]

  - name: docs
    chart: ./charts/docs
    needs: [router]
  - name: shop
    chart: ./charts/shop
    needs: [router]
    values: [values/shop.yaml]
