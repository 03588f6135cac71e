from crystals.models.awards import Award
from crystals.models.evaluations import EvaluationTally
from crystals.models.work import Comment, Draft, Status, Submission

__all__ = ["Award", "Comment", "Draft", "EvaluationTally", "Status", "Submission"]
