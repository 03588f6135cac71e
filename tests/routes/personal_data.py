from tests.routes import SIGNED_IN, Rule

RULES = [Rule("my_data", SIGNED_IN, kind="get"), Rule("account_delete", SIGNED_IN)]
