"""The peer of the page: dense numpy, and both figures rebuilt with graph_objects on each toggle."""

import numpy as np
from dash import Dash, Input, Output, dcc, html
from plotly import graph_objects as go

import chain
from chain.boards.grid import centres

JUMPS = dict(chain.load("sixty").jumps)
PLACES = centres(100, 10, "zigzag").tolist()

app = Dash(__name__, health_endpoint="healthz", assets_folder="none")
app.layout = html.Div(
    [
        dcc.RadioItems(
            {"exact": "Exact finish", "overshoot": "Going past wins"}, "exact", id="finish"
        ),
        html.H1(id="lead"),
        html.Div(
            [dcc.Graph(id="board-board"), dcc.Graph(id="board-lengths")], style={"display": "flex"}
        ),
    ]
)
server = app.server


@app.callback(
    Output("lead", "children"),
    Output("board-board", "figure"),
    Output("board-lengths", "figure"),
    Input("finish", "value"),
)
def draw(finish: str) -> tuple[str, go.Figure, go.Figure]:
    matrix = np.zeros((100, 101))
    for square in range(100):
        for landed in range(square + 1, square + 7):
            past = square if finish == "exact" else 100
            matrix[square, past if landed > 100 else JUMPS.get(landed, landed)] += 1 / 6
    q = matrix[:, :100]
    means = np.append(np.linalg.solve(np.eye(100) - q, np.ones(100)), 0)
    tokens, pmf = np.eye(100)[1], []
    for _ in range(300):
        pmf.append(tokens @ matrix[:, 100])
        tokens = tokens @ q
    numbers = np.arange(1, 101).reshape(10, 10)
    numbers[1::2] = numbers[1::2, ::-1]
    shapes = [
        {"type": "line", "line": {"color": "green" if end > start else "red", "width": 3}}
        | dict(zip(("x0", "y0", "x1", "y1"), PLACES[start] + PLACES[end], strict=True))
        for start, end in JUMPS.items()
    ]
    board = go.Figure(go.Heatmap(z=means[numbers], text=numbers, texttemplate="%{text}"))
    board.update_layout(shapes=shapes, width=640, height=640)
    lengths = go.Figure(go.Bar(x=np.arange(1, 301), y=pmf, marker_color="gold"))
    return f"{means[1]:.1f} turns on average", board, lengths
