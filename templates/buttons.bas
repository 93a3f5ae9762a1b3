' The buttons of xlmaze. Everything that they do is in Python, in xlmaze.buttons.
' `xlmaze button` writes this whole module anew, so keep your own macros in another.

Sub MazeNew()
    RunPython "import xlmaze.buttons; xlmaze.buttons.new_maze()"
End Sub

Sub MazeSolve()
    RunPython "import xlmaze.buttons; xlmaze.buttons.solve()"
End Sub

Sub MazeAnimate()
    RunPython "import xlmaze.buttons; xlmaze.buttons.animate()"
End Sub

Sub MazeDistances()
    RunPython "import xlmaze.buttons; xlmaze.buttons.distances()"
End Sub

Sub MazeClear()
    RunPython "import xlmaze.buttons; xlmaze.buttons.clear()"
End Sub
