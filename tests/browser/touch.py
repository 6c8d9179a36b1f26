def tap(page, *spots):
    for spot in spots:
        page.locator(f'[data-spot="{spot}"]').tap()
