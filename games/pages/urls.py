from django.urls import path

from games.pages import lists, opening, table, vacation, waiting

page_urls = [
    path("", lists.home, name="home"),
    path("lobby/", lists.lobby, name="lobby"),
    path("games/", lists.my_games, name="my-games"),
    path("games/new/length/", opening.length, name="game-length"),
    path("games/bot/", opening.play_a_bot, name="play-a-bot"),
    path("games/<game:game_id>/", table.game_page, name="game"),
    path("games/<game:game_id>/leave/", waiting.leave, name="leave-table"),
    path("games/<game:game_id>/bot/", waiting.add_bot, name="add-bot"),
    path("games/<game:game_id>/start/", waiting.start, name="start-table"),
    path("account/vacation/", vacation.vacation, name="vacation"),
]
